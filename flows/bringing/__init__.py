"""Files that staff bring to the page: kept in a tray, looked over as a run would read them, and put in the inbox."""
