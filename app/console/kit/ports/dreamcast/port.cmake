set(draws_with_cpu ON)
