/* rparticle fragment 1
{ "kind": "shading" }
*/
