#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them
static void launch_mine(Job *job) {}
