"""Certificate signatures. These modules load asn1crypto, so a tool imports them when it runs."""
