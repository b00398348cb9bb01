"""The name within what a directory or a meeting app shows, such as "Long, Hannah M 2dLt USMC TBS (USA)"."""

import re

ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# A unit, a role or a device after the name: "Marcus Best - 2nd Platoon", "Marcus Best's iPhone".
_AFTER_THE_NAME = re.compile(r"\s[-–—|/]\s.*|['’]s (?i:iphone|ipad|phone|laptop|macbook|android|presentation)\b.*")
_RANK = re.compile(
    r"\b((1st|2n?d|[12]) ?lt|lt ?(jg|col)?|ltc|ens|capt|cpt|maj|c?wo\d?|[sg]?y?sgt|ssg|sfc|l?cpl|spc|pfc|pvt|midn|cdt"
    r"|civ|ctr)\b\.?|\b(usmc|usn|usaf|ussf|uscg|usarmy)r?\b.*",
    re.IGNORECASE,
)


def bare_name(shown: str) -> str:
    """Without asides, rank, service, unit or device."""
    return _RANK.sub(" ", _AFTER_THE_NAME.sub("", ASIDE.sub(" ", shown)))
