// Exercise: trace the scene from shared memory, a batch of 256 spheres at a time.
//
// A Scene has spheres, count, width and height. A Sphere has r, g, b, x, y, z and radius.
// Start from a copy of trace, in kernels.cuh. Keep its origin_of and height_squared, so that the
// same sphere wins.
//
//   ladder learn ray_constant           checks it at every save
//   ladder hint ray_constant            gives one more hint
//   ladder ray_constant --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(unsigned char *pixels, Scene scene) {
    // Your kernel here.
}

// Launch mine with job->pixels and job->scene, in blocks of 16x16.
static void launch_mine(Job *job) {
    // Your launch here.
}
