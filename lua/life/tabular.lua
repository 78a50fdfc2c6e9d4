-- The former name of life.text, for the modules of searches and workers.
return require("life.text")
