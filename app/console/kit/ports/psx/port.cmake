set(image_suffix exe)
