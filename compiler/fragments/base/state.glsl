/* rparticle fragment 1
{
  "kind": "state",
  "help": "One state of the effect's script, which starts in the first. Its \"actions\" run in order when it is entered. The first of its \"transitions\" that holds is taken."
}
*/
