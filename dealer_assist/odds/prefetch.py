"""A hint to the processor. Counting seven cards mostly waits for scattered reads of memory."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic


def _prefetch(_typing_context: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the cache. Harmless past the end of the array."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        flag = ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape)
        # For reading, into every level of the cache, as data.
        builder.call(function, [address, flag(0), flag(3), flag(1)])

    return types.void(array, types.intp), emit


prefetch: Any = intrinsic(_prefetch)
