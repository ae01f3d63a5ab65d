// Random numbers are hashes, so they need no state and can be drawn again at any stage.

// Every bit of the result depends on every bit of `x`. The multipliers are those of MurmurHash3's finaliser.
uint scramble(uint x) {
    x = (x ^ x >> 16) * 0x85ebca6bu;
    x = (x ^ x >> 13) * 0xc2b2ae35u;
    return x ^ x >> 16;
}

// Uniform from 0 up to 1. Both arguments are scrambled already, so less mixing will do.
float draw(uint key, uint salt) {
    uint x = (key ^ salt) * 0x85ebca6bu;
    x = (x ^ x >> 15) * 0xc2b2ae35u;
    return float(int(x >> 8)) * (1.0 / 16777216.0);
}

// A fragment's own nth number for a particle: random(p.key, self.seed, n).
float random(uint key, uint seed, uint n) {
    return draw(key, scramble(seed + n));
}

// Its numbers 0 to 3.
vec4 random4(uint key, uint seed) {
    return vec4(random(key, seed, 0u), random(key, seed, 1u), random(key, seed, 2u), random(key, seed, 3u));
}
