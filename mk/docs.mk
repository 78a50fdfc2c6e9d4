.PHONY: docs

## docs: write docs/api.md from the annotations in lua/life/api/
docs: $(BUILD)/life
	@$(BUILD)/life tools/api-manual.lua >$(BUILD)/api.md
	@cp $(BUILD)/api.md docs/api.md
