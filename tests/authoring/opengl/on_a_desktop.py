"""python on_a_desktop.py FOLDER: plays the main.py of the working folder, and saves each picture
that it shows.
"""

import ctypes
import itertools
import runpy
import sys

import pygame

GL_READ_FRAMEBUFFER, GL_RGB, GL_UNSIGNED_BYTE = 0x8CA8, 0x1907, 0x1401
numbers = itertools.count()


def save_and_go_on():
    opengl, (width, height) = ctypes.CDLL("libGL.so.1"), pygame.display.get_window_size()
    pixels = ctypes.create_string_buffer(width * height * 3)
    opengl.glBindFramebuffer(GL_READ_FRAMEBUFFER, 0)
    opengl.glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels)
    picture = pygame.image.frombytes(pixels.raw, (width, height), "RGB", True)
    pygame.image.save(picture, f"{sys.argv[1]}/{next(numbers)}.png")
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE))


pygame.display.flip = save_and_go_on
runpy.run_path("main.py", run_name="__main__")
