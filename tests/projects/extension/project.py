"""What whole projects do: build by setup.py, start workers, and call torch.compile."""

import multiprocessing
import pathlib
import sys

import torch


def on_the_device():
    return torch.ones(2, device="cuda").sum().item()


def build():
    from setuptools import setup
    from torch.utils.cpp_extension import BuildExtension, CUDAExtension

    pathlib.Path("seven.cu").write_text("""
        __global__ void set(float *x) { *x = 7; }
        extern "C" void seven(float *x) { set<<<1, 1>>>(x); }
    """)
    extensions = [CUDAExtension("seven", ["seven.cu"])]
    setup(name="seven", ext_modules=extensions, cmdclass={"build_ext": BuildExtension})


def use():
    import ctypes

    x = torch.zeros(1, device="cuda")
    ctypes.CDLL(str(next(pathlib.Path.cwd().glob("seven*.so")))).seven(
        ctypes.c_void_p(x.data_ptr())
    )
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        from_worker = pool.apply(on_the_device)
    doubled = torch.compile(fullgraph=True)(lambda y: 2 * y)
    print(x.item(), from_worker, doubled(x).item())


if __name__ == "__main__":
    (build if sys.argv[1:] else use)()
