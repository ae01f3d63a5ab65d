/* rparticle fragment 1
{ "kind": "action", "help": "Ends the effect, as when the game stops it: its outro plays, and its particles live out their lives." }
*/
void enter(Self self) {
    SCRIPT(SCRIPT_OUTCOME) |= SCRIPT_ENDED;
}
