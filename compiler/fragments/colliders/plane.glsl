/* rparticle fragment 1
{ "kind": "collider", "help": "An endless plane that faces its own +Y. It pushes out whatever is behind it.", "flat": true }
*/

bool sweep(Self self, Particle p, Path path, out Contact contact) {
    contact = Contact(vec3(0.0, path.radius, 0.0), vec3(0.0, 1.0, 0.0));
    return path.to.y < path.radius;
}
