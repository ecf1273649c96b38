ladder_add_example(ripple)
