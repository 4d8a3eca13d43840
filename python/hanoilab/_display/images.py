"""PNG and GIF: Pillow paints the same shapes that the SVG is made of."""

from contextlib import suppress
from functools import cache
from typing import Any, BinaryIO

from .._core import Film, Picture
from .extras import need

MOST_PIXELS = 40_000_000  # while painting; a larger picture is painted less finely
FONTS = ["DejaVuSans-Bold.ttf", "segoeuib.ttf", "arialbd.ttf", "Arial Bold.ttf"]
EAST_ASIAN_FONTS = ["NotoSansCJK-Bold.ttc", "msyhbd.ttc", "Hiragino Sans GB.ttc"]


def write_png(picture: Picture, stream: BinaryIO) -> None:
    paint(picture, scale=2).save(stream, "PNG")


def write_gif(film: Film, delay: float, stream: BinaryIO) -> None:
    frames = (paint(film.frame(count), scale=1.25) for count in range(len(film) + 1))
    first = next(frames).quantize(method=2)
    pause = max(round(delay * 1000), 20)  # browsers slow down anything quicker
    pauses = [*[pause] * len(film), pause + 1500]
    rest = (frame.quantize(method=2) for frame in frames)
    first.save(stream, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)


def paint(picture: Picture, scale: float) -> Any:
    """Pillow smooths no edges, so this paints at twice the size and then shrinks."""
    width, height = picture._size
    fine = min(2 * scale, (MOST_PIXELS / (width * height)) ** 0.5)
    strokes = picture._strokes()
    paper = strokes[0][2]
    image = need("PIL.Image").new("RGB", (round(width * fine), round(height * fine)), paper)
    draw = need("PIL.ImageDraw").Draw(image, "RGBA")
    for kind, numbers, colour, text in strokes:
        size, *points = (number * fine for number in numbers)
        if kind == "text":
            font = _font(round(size), is_east_asian=max(text, default="") >= "\u2e80")
            draw.text(points, text, fill=colour, font=font, anchor="ms")
        elif kind == "line":
            draw.line(points, fill=colour, width=round(size), joint="curve")
        else:
            draw.rounded_rectangle(points, size, fill=colour)
        if kind == "disc":
            draw.rounded_rectangle(points, size, outline="#00000059", width=round(fine))
    return image.reduce(2)


@cache
def _font(size: int, is_east_asian: bool) -> Any:
    fonts = need("PIL.ImageFont")
    for name in EAST_ASIAN_FONTS * is_east_asian + FONTS:
        with suppress(OSError):
            return fonts.truetype(name, max(size, 1))
    return fonts.load_default(max(size, 1))
