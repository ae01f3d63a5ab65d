// Settles between a creature's goals.
#include "senses.glsl"

// The velocity that a goal would like, and how much it cares at the moment, from 0 to 1.
struct Urge {
    vec3 velocity;
    float strength;
};

// The ambling velocity is that along its heading, at its usual speed.
struct Gait {
    vec3 amble;
    float speed;
    float top_speed;
};

Gait gait = Gait(vec3(0.0), 0.0, 0.0);

#ifdef MIND_IS_PRIORITY
// The goals of one weight: their velocities times their strengths, and those.
struct Tier {
    float weight;
    vec4 sum;
};

const Tier no_tier = Tier(-1.0, vec4(0.0));
Tier first_tier = no_tier, second_tier = no_tier, third_tier = no_tier, fourth_tier = no_tier;

// Leaves in `loose` what has to go further down.
void sink(inout Tier tier, inout Tier loose) {
    Tier held = tier;
    bool joins = loose.weight == held.weight, ousts = loose.weight > held.weight;
    tier = Tier(max(held.weight, loose.weight), ousts ? loose.sum : held.sum + loose.sum * float(joins));
    loose = Tier(joins ? -1.0 : min(held.weight, loose.weight), ousts ? held.sum : loose.sum * float(!joins));
}

void heed(float weight, Urge urge) {
    Tier loose = min(weight, urge.strength) > 0.0 ? Tier(weight, vec4(urge.velocity, 1.0) * urge.strength) : no_tier;
    sink(first_tier, loose);
    sink(second_tier, loose);
    sink(third_tier, loose);
    sink(fourth_tier, loose);
}

vec3 before_the_rest(Tier tier, vec3 rest) {
    return mix(rest, tier.sum.xyz / max(tier.sum.w, 1e-9), min(tier.sum.w, 1.0));
}

vec3 decided_velocity() {
    return before_the_rest(first_tier, before_the_rest(second_tier, before_the_rest(third_tier, before_the_rest(fourth_tier, gait.amble))));
}
#else
vec4 weighed_urges = vec4(0.0);
float strongest_urge = 0.0;

void heed(float weight, Urge urge) {
    weighed_urges += vec4(urge.velocity, 1.0) * (weight * urge.strength);
    strongest_urge = max(strongest_urge, weight > 0.0 ? urge.strength : 0.0);
}

vec3 decided_velocity() {
    return mix(gait.amble, weighed_urges.xyz / max(weighed_urges.w, 1e-18), strongest_urge);
}
#endif
