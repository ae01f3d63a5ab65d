/* rparticle fragment 1
{ "kind": "action" }
*/
