/* The names of common objects. */
#include "analysis/identify.h"

static const struct {
  const char *apgcode, *name;
} names[] = {
    {"xs4_33", "block"},
    {"xs4_252", "tub"},
    {"xs5_253", "boat"},
    {"xs6_696", "beehive"},
    {"xs6_356", "ship"},
    {"xs6_25a4", "barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_bd", "snake"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs7_178c", "eater 1"},
    {"xs7_3lo", "long snake"},
    {"xs8_6996", "pond"},
    {"xs8_69ic", "mango"},
    {"xs8_25ak8", "long barge"},
    {"xs8_35ac", "long ship"},
    {"xs8_3pm", "shillelagh"},
    {"xs8_178k8", "tub with tail"},
    {"xs8_312ko", "canoe"},
    {"xs8_32qk", "hook with tail"},
    {"xs8_rr", "bi-block"},
    {"xs9_31ego", "integral sign"},
    {"xs9_178ko", "trans-boat with tail"},
    {"xs9_178kc", "cis-boat with tail"},
    {"xs9_4aar", "hat"},
    {"xs9_25ako", "very long boat"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs10_35ako", "very long ship"},
    {"xs10_32qr", "block on table"},
    {"xs10_69ar", "loop"},
    {"xs11_g8o652z11", "boat tie ship"},
    {"xs11_ggm952z1", "trans-loaf with tail"},
    {"xs11_69lic", "11-loop"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs12_raar", "table on table"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs14_69bqic", "paperclip"},
    {"xs14_g88b96z123", "big S"},
    {"xs14_6970796", "cis-mirrored bun"},
    {"xs15_354cgc453", "moose antlers"},
    {"xs16_g88m996z1221", "bi-pond"},
    {"xs16_69egmiczx1", "scorpion"},
    {"xs18_rhe0ehr", "dead spark coil"},
    {"xs28_0g8ka9m88gz122dia521", "bakery"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp2_2a54", "clock"},
    {"xp2_31ago", "bipole"},
    {"xp2_rhewehr", "spark coil"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp4_37bkic", "mold"},
    {"xp6_ccb7w66z066", "unix"},
    {"xp8_gk2gb3z11", "figure eight"},
    {"xp14_j9d0d9j", "tumbler"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
};

const char *identify_name(const char *apgcode, size_t length) {
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (strlen(names[i].apgcode) == length && memcmp(names[i].apgcode, apgcode, length) == 0)
      return names[i].name;
  return NULL;
}
