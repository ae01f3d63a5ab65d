// Even places are the middles of equal parts. This moves them so that the first is at the start of a line, and the last
// at its end; or one part short of it, if the line is a closed loop.
float along_line(Launch launch, bool closed) {
    if (launch.spacing == 0.0) return launch.u.x;
    float from_start = launch.u.x - 0.5 * launch.spacing;
    return closed || launch.spacing == 1.0 ? from_start : min(from_start / (1.0 - launch.spacing), 1.0);
}
