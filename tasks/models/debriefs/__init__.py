"""The debrief reader: finds each mention of a task, decision or lesson, and follows it through the talk."""
