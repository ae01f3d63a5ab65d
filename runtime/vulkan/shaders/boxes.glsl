// Each instance's bounds follow the queues in the inbox, as six keys: its lowest corner negated, then its highest.
// Keys rise with their floats, and 0 is an empty box. pool_report.cpp reads them too.
const uint BOX_WORDS = 6u;

uint key_of_bound(float bound) {
    uint bits = floatBitsToUint(bound);
    return bits ^ (bits >> 31 != 0u ? ~0u : 0x80000000u);
}

float bound_of_key(uint key) {
    return uintBitsToFloat(key ^ (key >> 31 != 0u ? 0x80000000u : ~0u));
}
