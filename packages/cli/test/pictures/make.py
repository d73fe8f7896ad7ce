"""Writes the pictures that pictures.test.ts reads. Needs Pillow, whose encoders are not the ones under test."""
import struct
from pathlib import Path

from PIL import Image, PngImagePlugin

folder = Path(__file__).parent
colours = Image.new("RGB", (3, 2))
colours.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (255, 128, 0), (0, 0, 0)])
blocks = colours.resize((24, 16), Image.NEAREST)
sharp = {"quality": 95, "subsampling": 0, "optimize": True}

blocks.save(folder / "colour-key.png", transparency=(255, 255, 255))
blocks.quantize(6).save(folder / "palette.png", bits=4, transparency=1)
linear = PngImagePlugin.PngInfo()
linear.add(b"gAMA", struct.pack(">I", 100000))
blocks.save(folder / "linear.png", pnginfo=linear)
blocks.save(folder / "progressive.jpg", progressive=True, **sharp)
blocks.save(folder / "stored-as-rgb.jpg", keep_rgb=True, **sharp)
blocks.convert("CMYK").save(folder / "cmyk.jpg", **sharp)
blocks.save(folder / "lossy.webp", quality=100)
blocks.save(folder / "animated.gif", save_all=True, append_images=[blocks.rotate(180)])
blocks.save(folder / "packed.tif", compression="tiff_lzw")
blocks.quantize(6).save(folder / "palette.bmp")

exif = Image.Exif()
exif[0x0112] = 1
blocks.save(folder / "exif.png", exif=exif)
blocks.save(folder / "exif.jpg", exif=exif, **sharp)
blocks.save(folder / "exif.webp", exif=exif, lossless=True)
