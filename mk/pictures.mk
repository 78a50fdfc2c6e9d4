.PHONY: check-reports pictures

## check-reports: load a report of every kind in headless Chromium, narrow and wide, light and dark
check-reports: $(BUILD)/life
	@$(call require,browser scripts)
	@mkdir -p $(BUILD)/reports
	@$(BUILD)/life tools/check-reports.lua $(BUILD)/reports

## pictures: make the manual's pictures again; needs Chromium
pictures: $(BUILD)/life
	@$(call require,browser scripts)
	@mkdir -p $(BUILD)/reports
	@$(BUILD)/life census --soups 10000 --report $(BUILD)/reports/sample.html >/dev/null
	@$(BUILD)/life tools/pictures.lua $(BUILD)/reports/sample.html
