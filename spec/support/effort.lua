-- ELLIPSA_EFFORT=50 runs fifty times as many seeded cases, for a hunt.
return tonumber(os.getenv "ELLIPSA_EFFORT") or 1
