"""Prints PyTorch's median time, in microseconds, for the benchmark's convolutions and softmaxes."""

import statistics

import torch


def microseconds(work, *arguments, **options):
    times = []
    for _ in range(12):
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        work(*arguments, **options)  # keeps the GPU busy while the timed call is issued
        start.record()
        work(*arguments, **options)
        stop.record()
        stop.synchronize()
        times.append(1000 * start.elapsed_time(stop))
    return statistics.median(times[1:])


torch.backends.cudnn.benchmark = True
picture = torch.rand(1, 1, 16384, 16384, device="cuda")
for side in (3, 7, 15):
    weights = torch.rand(1, 1, side, side, device="cuda")
    print("convolution", side, microseconds(torch.conv2d, picture, weights, padding=side // 2))
for rows, columns in ((262144, 1024), (65536, 4096), (4096, 50257)):
    scores = 16 * torch.rand(rows, columns, device="cuda") - 8
    print("softmax", f"{rows}x{columns}", microseconds(torch.softmax, scores, 1))
