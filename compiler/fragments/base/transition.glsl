/* rparticle fragment 1
{
  "kind": "transition",
  "help": "A way out of a state. It is taken when all of the conditions in its \"when\" hold; without any, at once.",
  "properties": { "to": { "type": "id", "default": "", "help": "The state that it leads to. If that is its own, it is entered again." } }
}
*/
