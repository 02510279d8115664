"""Optimise the kernel's bitcode for no particular processor."""

RULE_SYMBOLS = "klondike_spaces", "klondike_build"


def optimised(bitcode: bytes, is_standard: bool) -> bytes:
    """With the standard rules as constants, all the code for the other variants falls away."""
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    whole = llvm.parse_bitcode(bitcode)
    kind = "constant" if is_standard else "global"
    rules = llvm.parse_assembly("".join(f"@{name} = {kind} i64 0\n" for name in RULE_SYMBOLS))
    rules.triple, rules.data_layout = whole.triple, whole.data_layout
    whole.link_in(rules)
    for symbol in *whole.functions, *whole.global_variables:
        is_public = symbol.name.startswith("klondike_")
        if not symbol.is_declaration and (
            not is_public or (is_standard and symbol.name in RULE_SYMBOLS)
        ):
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    machine = llvm.Target.from_default_triple().create_target_machine()
    passes = llvm.create_pass_builder(machine, tuning)
    first = llvm.create_new_module_pass_manager()  # each function shrinks before it is copied
    first.add_sroa_pass()
    first.add_simplify_cfg_pass()
    first.run(whole, passes)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    return bytes(whole.as_bitcode())
