/* rparticle fragment 1
{ "kind": "handler", "help": "Tells the script of the events that a condition waits for.", "uses": ["noticing"], "notifies": true }
*/
bool counts(Self self, Particle p) {
    return true;
}
