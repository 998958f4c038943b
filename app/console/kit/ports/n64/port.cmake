set(image_suffix z64)
set(draws_with_cpu ON)
