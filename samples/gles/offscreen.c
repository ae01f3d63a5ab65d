#include "offscreen.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <math.h>
#include <stdlib.h>

static GLuint attach(GLenum attachment, GLenum format, GLint filter, int width, int height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

Targets offscreen_open(int width, int height) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLContext context = eglInitialize(display, NULL, NULL) ? eglCreateContext(display, NULL, NULL, version) : NULL;
    if (!context || !eglMakeCurrent(display, NULL, NULL, context)) fail("EGL", "there is no OpenGL ES 3.1");

    Targets targets = {0, 0, 0, 0};
    glGenFramebuffers(1, &targets.copy);
    glBindFramebuffer(GL_FRAMEBUFFER, targets.copy);
    targets.copied_color = attach(GL_COLOR_ATTACHMENT0, GL_RGBA16F, GL_LINEAR, width, height);
    targets.copied_depth = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_NEAREST, width, height);
    glGenFramebuffers(1, &targets.scene);
    glBindFramebuffer(GL_FRAMEBUFFER, targets.scene);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA16F, GL_LINEAR, width, height);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_NEAREST, width, height);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail("OpenGL ES", "cannot draw to half floats");
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return targets;
}

void offscreen_read(int width, int height, unsigned char* pixels) {
    float* row = malloc(4 * sizeof(float) * width);
    if (!row) fail("malloc", "out of memory");
    for (int y = height - 1; y >= 0; --y) {
        glReadPixels(0, y, width, 1, GL_RGBA, GL_FLOAT, row);
        for (int i = 0; i < 3 * width; ++i) {
            const double light = fmin(fmax(row[i / 3 * 4 + i % 3], 0), 1);
            *pixels++ =
                (unsigned char)lround(255 * (light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : 12.92 * light));
        }
    }
    free(row);
    if (glGetError() != GL_NO_ERROR) fail("OpenGL ES", "a call failed");
}
