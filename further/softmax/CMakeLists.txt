ladder_add_example(softmax)
