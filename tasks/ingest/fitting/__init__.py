"""Works out the settings that fit a school's own roster and surveys."""
