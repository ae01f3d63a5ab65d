/* rparticle fragment 1
{ "kind": "collider", "help": "An endless plane that faces its own +Y. It pushes out whatever is behind it." }
*/

bool sweep(Self self, vec3 from, vec3 to, float radius, out Contact contact) {
    contact = Contact(vec3(0.0, radius, 0.0), vec3(0.0, 1.0, 0.0));
    return to.y < radius;
}
