// For a renderer of strips: the other particles of the strip. Places count from 0 at its head, which is its youngest.
// The glue defines these.

int strip_place();
int strip_last();
// As it is stored. A place beyond an end gives that end.
Particle strip_particle(int place);
// Metres from the head, in the system's space.
float strip_way(int place);
