/* Stands in for an engine's window: an OpenGL ES context that needs no display, and a picture to draw to. */
#ifndef OFFSCREEN_H
#define OFFSCREEN_H

#include "particles.h"

/* Once. The scene is left bound and cleared. */
Targets offscreen_open(int width, int height);
/* Writes red, green and blue in sRGB, from the top row down. */
void offscreen_read(int width, int height, unsigned char* pixels);

#endif
