// The PTX instructions that the emulator runs. ladder-cc checks each one against this table.
//
// To add one, give it a row, and write ptx_FUNCTION in emulator/device/ptx/.
#ifndef PTX_INSTRUCTIONS_H
#define PTX_INSTRUCTIONS_H

// clang-format off
// X(function, name, the words that may follow it, how many of those are types or else -1,
//   the fewest operands, the first architecture that has it)
// A word is taken up to any "::". A * stands for any ending.
#define PTX_INSTRUCTIONS(X) \
    /* Integers and bits */ \
    X(integer_add, "add", INTEGERS " sat cc", 1, 3, SM_75) \
    X(integer_subtract, "sub", INTEGERS " sat cc", 1, 3, SM_75) \
    X(add_with_carry, "addc", INTEGERS " cc", 1, 3, SM_75) \
    X(subtract_with_borrow, "subc", INTEGERS " cc", 1, 3, SM_75) \
    X(integer_multiply, "mul", INTEGERS " lo hi wide", 1, 3, SM_75) \
    X(integer_multiply, "mad", INTEGERS " lo hi wide sat cc", 1, 4, SM_75) \
    X(multiply_with_carry, "madc", INTEGERS " lo hi cc", 1, 4, SM_75) \
    X(multiply_24_bits, "mul24", "s32 u32 lo hi", 1, 3, SM_75) \
    X(multiply_24_bits, "mad24", "s32 u32 lo hi", 1, 4, SM_75) \
    X(integer_divide, "div", INTEGERS, 1, 3, SM_75) \
    X(remainder, "rem", INTEGERS, 1, 3, SM_75) \
    X(integer_abs, "abs", INTEGERS, 1, 2, SM_75) \
    X(integer_negate, "neg", INTEGERS, 1, 2, SM_75) \
    X(integer_min, "min", INTEGERS " relu", 1, 3, SM_75) \
    X(integer_max, "max", INTEGERS " relu", 1, 3, SM_75) \
    X(absolute_difference, "sad", INTEGERS, 1, 4, SM_75) \
    X(dot_product_of_4, "dp4a", "s32 u32", 2, 4, SM_75) \
    X(dot_product_of_2, "dp2a", "s32 u32 lo hi", 2, 4, SM_75) \
    X(and, "and", BITS " pred", 1, 3, SM_75) \
    X(or, "or", BITS " pred", 1, 3, SM_75) \
    X(xor, "xor", BITS " pred", 1, 3, SM_75) \
    X(not, "not", BITS " pred", 1, 2, SM_75) \
    X(logical_not, "cnot", BITS, 1, 2, SM_75) \
    X(truth_table, "lop3", "b32", 1, 5, SM_75) \
    X(shift_left, "shl", BITS, 1, 3, SM_75) \
    X(shift_right, "shr", BITS " " INTEGERS, 1, 3, SM_75) \
    X(funnel_shift, "shf", "b32 l r clamp wrap", 1, 4, SM_75) \
    X(count_ones, "popc", BITS, 1, 2, SM_75) \
    X(count_leading_zeros, "clz", BITS, 1, 2, SM_75) \
    X(find_bit, "bfind", INTEGERS " shiftamt", 1, 2, SM_75) \
    X(reverse_bits, "brev", BITS, 1, 2, SM_75) \
    X(extract_field, "bfe", INTEGERS, 1, 4, SM_75) \
    X(insert_field, "bfi", BITS, 1, 5, SM_75) \
    X(make_mask, "bmsk", "b32 clamp wrap", 1, 3, SM_75) \
    X(extend, "szext", "s32 u32 clamp wrap", 1, 3, SM_75) \
    X(permute_bytes, "prmt", "b32", 1, 4, SM_75) \
    /* Reals */ \
    X(real_add, "add", ROUNDED, 1, 3, SM_75) \
    X(real_subtract, "sub", ROUNDED, 1, 3, SM_75) \
    X(real_multiply, "mul", ROUNDED, 1, 3, SM_75) \
    X(fused_multiply_add, "fma", ROUNDED " relu", 1, 4, SM_75) \
    X(fused_multiply_add, "mad", ROUNDED, 1, 4, SM_75) \
    X(real_divide, "div", ROUNDED " approx full", 1, 3, SM_75) \
    X(reciprocal, "rcp", ROUNDED " approx", 1, 2, SM_75) \
    X(square_root, "sqrt", ROUNDED " approx", 1, 2, SM_75) \
    X(reciprocal_root, "rsqrt", APPROXIMATE, 1, 2, SM_75) \
    X(sine, "sin", APPROXIMATE, 1, 2, SM_75) \
    X(cosine, "cos", APPROXIMATE, 1, 2, SM_75) \
    X(log2, "lg2", APPROXIMATE, 1, 2, SM_75) \
    X(exp2, "ex2", APPROXIMATE, 1, 2, SM_75) \
    X(tanh, "tanh", APPROXIMATE, 1, 2, SM_75) \
    X(real_abs, "abs", REALS " ftz", 1, 2, SM_75) \
    X(real_negate, "neg", REALS " ftz", 1, 2, SM_75) \
    X(real_min, "min", REALS " ftz NaN", 1, 3, SM_75) \
    X(real_max, "max", REALS " ftz NaN", 1, 3, SM_75) \
    X(copy_sign, "copysign", "f32 f64", 1, 3, SM_75) \
    X(classify, "testp", "f32 f64 finite infinite number notanumber normal subnormal", 1, 2, SM_75) \
    /* Moving, comparing and converting */ \
    X(move, "mov", VALUES " pred", 1, 2, SM_75) \
    X(select, "selp", VALUES, 1, 4, SM_75) \
    X(set_predicate, "setp", COMPARISON, 1, 3, SM_75) \
    X(set, "set", COMPARISON, 2, 3, SM_75) \
    X(convert, "cvt", CONVERSION, 2, 2, SM_75) \
    /* Memory */ \
    X(load, "ld", ACCESS " const nc ca cg cs lu cv", 1, 2, SM_75) \
    X(load, "ldu", ACCESS, 1, 2, SM_75) \
    X(store, "st", ACCESS " wb cg cs wt", 1, 2, SM_75) \
    X(atomic, "atom", ATOMIC " exch cas", 1, 3, SM_75) \
    X(reduce, "red", ATOMIC, 1, 2, SM_75) \
    X(convert_address, "cvta", "u32 u64 to global shared local const param", 1, 2, SM_75) \
    X(test_space, "isspacep", "global shared local const", 0, 2, SM_75) \
    X(fence, "fence", ORDERS " sc proxy async alias shared global tensormap mbarrier_init sync_restrict", 0, 0, SM_75) \
    X(fence, "membar", "cta gl sys", 0, 0, SM_75) \
    X(nothing, "prefetch", "global local const param tensormap L1 L2", 0, 1, SM_75) \
    X(nothing, "createpolicy", "b64 fractional L2", 1, 1, SM_80) \
    X(copy_async, "cp.async", "ca cg shared global L2", 0, 3, SM_80) \
    X(commit_copies, "cp.async.commit_group", "", 0, 0, SM_80) \
    X(wait_for_copies, "cp.async.wait_group", "", 0, 1, SM_80) \
    X(wait_for_all_copies, "cp.async.wait_all", "", 0, 0, SM_80) \
    /* Warps and barriers */ \
    X(shuffle, "shfl", SYNC "b32 up down bfly idx", 1, 5, SM_75) \
    X(vote, "vote", SYNC "pred b32 all any uni ballot", 1, 3, SM_75) \
    X(match, "match", SYNC "b32 b64 any all", 1, 3, SM_75) \
    X(warp_reduce, "redux", SYNC "s32 u32 b32 add min max and or xor", 1, 3, SM_80) \
    X(active_mask, "activemask", "b32", 1, 1, SM_75) \
    X(sync_warp, "bar.warp.sync", "", 0, 1, SM_75) \
    X(barrier, "bar", BARRIER, -1, 1, SM_75) \
    X(barrier, "barrier", BARRIER " aligned", -1, 1, SM_75) \
    X(sleep, "nanosleep", "u32", 1, 1, SM_75) \
    X(exit, "exit", "", 0, 0, SM_75) \
    X(trap, "trap", "", 0, 0, SM_75) \
    /* Tensor cores */ \
    X(load_matrices, "ldmatrix", SYNC MATRICES, 1, 2, SM_75) \
    X(transpose_matrix, "movmatrix", SYNC "b16 m8n8 trans", 1, 2, SM_75) \
    X(mma, "mma", SYNC "row col f32 f16 bf16 m16n8k8 m16n8k16", 4, 4, SM_75) \
    X(mma, "mma", SYNC "row col f32 tf32 m16n8k4 m16n8k8", 4, 4, SM_80) \
    X(mma, "mma", SYNC "row col f32 e4m3 e5m2 m16n8k32", 4, 4, SM_75) \
    X(mma, "mma", SYNC "row col s32 s8 u8 satfinite m8n8k16 m16n8k16 m16n8k32", 4, 4, SM_75) \
    X(mma, "mma", SYNC "row col f64 m8n8k4 m16n8k4 m16n8k8 m16n8k16", 4, 4, SM_80) \
    /* mbarrier */ \
    X(mbarrier_init, "mbarrier.init", MBARRIER, 1, 2, SM_80) \
    X(mbarrier_invalidate, "mbarrier.inval", MBARRIER, 1, 1, SM_80) \
    X(mbarrier_arrive, "mbarrier.arrive", MBARRIER " expect_tx noComplete", 1, 2, SM_80) \
    X(mbarrier_arrive_and_drop, "mbarrier.arrive_drop", MBARRIER " expect_tx noComplete", 1, 2, SM_80) \
    X(mbarrier_wait, "mbarrier.test_wait", MBARRIER " parity", 1, 3, SM_80) \
    X(mbarrier_pending_count, "mbarrier.pending_count", "b64", 1, 2, SM_80) \
    X(arrive_after_copies, "cp.async.mbarrier.arrive", MBARRIER " noinc", 1, 1, SM_80) \
    /* Hopper */ \
    X(mbarrier_wait, "mbarrier.try_wait", MBARRIER " parity", 1, 3, SM_90) \
    X(mbarrier_expect_bytes, "mbarrier.expect_tx", MBARRIER, 1, 2, SM_90) \
    X(mbarrier_complete_bytes, "mbarrier.complete_tx", MBARRIER, 1, 2, SM_90) \
    X(store_matrices, "stmatrix", SYNC MATRICES, 1, 2, SM_90) \
    X(elect, "elect", SYNC, 0, 2, SM_90) \
    X(map_to_block, "mapa", "u32 u64 shared", 1, 3, SM_90) \
    X(block_of_address, "getctarank", "u32 u64 shared", 1, 2, SM_90) \
    X(cluster_arrive, "barrier.cluster.arrive", "release relaxed aligned", 0, 0, SM_90) \
    X(cluster_wait, "barrier.cluster.wait", "acquire aligned", 0, 0, SM_90) \
    X(store_async, "st.async", VALUES " v2 v4 weak shared mbarrier", 1, 3, SM_90) \
    X(copy_bulk, "cp.async.bulk", BULK " multicast", 0, 3, SM_90) \
    X(copy_bulk, "cp.reduce.async.bulk", BULK " " REDUCTIONS " " VALUES " f16 bf16 noftz", 1, 3, SM_90) \
    X(copy_tensor, "cp.async.bulk.tensor", BULK " " TENSOR " multicast", 0, 2, SM_90) \
    X(copy_tensor, "cp.reduce.async.bulk.tensor", BULK " " TENSOR " " REDUCTIONS, 0, 2, SM_90) \
    X(nothing, "cp.async.bulk.prefetch", "tensor global L2 " TENSOR, 0, 1, SM_90) \
    X(commit_bulk_copies, "cp.async.bulk.commit_group", "", 0, 0, SM_90) \
    X(wait_for_bulk_copies, "cp.async.bulk.wait_group", "read", 0, 1, SM_90) \
    X(control_dependency, "griddepcontrol", "wait launch_dependents", 0, 0, SM_90) \
    X(nothing, "setmaxnreg", SYNC "u32 inc dec", 1, 1, SM_90A) \
    X(wgmma_fence, "wgmma.fence", SYNC, 0, 0, SM_90A) \
    X(wgmma, "wgmma.mma_async", SYNC "m64n* f32 f16 bf16 tf32 e4m3 e5m2", 3, 6, SM_90A) \
    X(wgmma, "wgmma.mma_async", SYNC "m64n* s32 s8 u8 satfinite", 3, 4, SM_90A) \
    X(wgmma_commit, "wgmma.commit_group", SYNC, 0, 0, SM_90A) \
    X(wgmma_wait, "wgmma.wait_group", SYNC, 0, 1, SM_90A)

// The words that an instruction's function can ask about. Any other changes nothing here.
#define PTX_WORDS(X) \
    X(rz) X(rm) X(rp) X(rna) X(rni) X(rzi) X(rmi) X(rpi) X(ftz) X(sat) X(satfinite) X(relu) X(NaN) \
    X(lo) X(hi) X(wide) X(cc) X(shiftamt) X(l) X(clamp) \
    X(eq) X(ne) X(lt) X(le) X(gt) X(ge) X(ls) X(hs) X(equ) X(neu) X(ltu) X(leu) X(gtu) X(geu) \
    X(num) X(nan) X(finite) X(infinite) X(number) X(notanumber) X(normal) X(subnormal) \
    X(and) X(or) X(xor) X(add) X(inc) X(dec) X(min) X(max) X(exch) X(cas) \
    X(shared) X(global) X(local) X(const) X(to) X(cta) X(sys) \
    X(volatile) X(relaxed) X(acquire) X(release) X(acq_rel) X(proxy) \
    X(up) X(down) X(bfly) X(all) X(uni) X(ballot) X(arrive) X(red) X(popc) \
    X(trans) X(parity) X(noinc) X(expect_tx) X(mbarrier) X(multicast) X(cache_hint) X(bulk_group) \
    X(cluster) X(wait)

// X(type, kind, bits in each value, values in a register)
#define PTX_TYPES(X) \
    X(pred, UNSIGNED, 1, 1) \
    X(b8, UNSIGNED, 8, 1) X(b16, UNSIGNED, 16, 1) X(b32, UNSIGNED, 32, 1) X(b64, UNSIGNED, 64, 1) \
    X(u8, UNSIGNED, 8, 1) X(u16, UNSIGNED, 16, 1) X(u32, UNSIGNED, 32, 1) X(u64, UNSIGNED, 64, 1) \
    X(s8, SIGNED, 8, 1) X(s16, SIGNED, 16, 1) X(s32, SIGNED, 32, 1) X(s64, SIGNED, 64, 1) \
    X(e4m3, E4M3, 8, 1) X(e4m3x2, E4M3, 8, 2) X(e5m2, E5M2, 8, 1) X(e5m2x2, E5M2, 8, 2) \
    X(f16, HALF, 16, 1) X(f16x2, HALF, 16, 2) X(bf16, BFLOAT, 16, 1) X(bf16x2, BFLOAT, 16, 2) \
    X(tf32, TF32, 32, 1) X(f32, FLOAT, 32, 1) X(f64, DOUBLE, 64, 1)
// clang-format on

#endif
