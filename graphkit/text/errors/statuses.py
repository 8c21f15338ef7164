"""Status codes and signals. The status is the error, whatever sentence carries it."""

import re

# CUDA names each status three ways: in words, in the runtime API and in the driver API.
_CUDA = (
    ("out of memory", "MemoryAllocation", "OUT_OF_MEMORY"),
    ("device-side assert triggered", "Assert", "ASSERT"),
    ("an illegal memory access was encountered", "IllegalAddress", "ILLEGAL_ADDRESS"),
    ("an illegal instruction was encountered", "IllegalInstruction", "ILLEGAL_INSTRUCTION"),
    ("misaligned address", "MisalignedAddress", "MISALIGNED_ADDRESS"),
    (
        "no kernel image is available for execution on the device",
        "NoKernelImageForDevice",
        "NO_BINARY_FOR_GPU",
    ),
    ("invalid device ordinal", "InvalidDevice", "INVALID_DEVICE"),
    ("invalid device function", "InvalidDeviceFunction", ""),
    ("invalid configuration argument", "InvalidConfiguration", ""),
    ("invalid argument", "InvalidValue", "INVALID_VALUE"),
    ("invalid resource handle", "InvalidResourceHandle", "INVALID_HANDLE"),
    ("unspecified launch failure", "LaunchFailure", "LAUNCH_FAILED"),
    ("the launch timed out and was terminated", "LaunchTimeout", "LAUNCH_TIMEOUT"),
    ("too many resources requested for launch", "LaunchOutOfResources", "LAUNCH_OUT_OF_RESOURCES"),
    ("no CUDA-capable device is detected", "NoDevice", "NO_DEVICE"),
    ("busy or unavailable", "DevicesUnavailable", "DEVICE_UNAVAILABLE"),
    ("CUDA driver version is insufficient for CUDA runtime version", "InsufficientDriver", ""),
    (
        "system has unsupported display driver / cuda driver combination",
        "SystemDriverMismatch",
        "SYSTEM_DRIVER_MISMATCH",
    ),
    (
        "forward compatibility was attempted on non supported HW",
        "CompatNotSupportedOnDevice",
        "COMPAT_NOT_SUPPORTED_ON_DEVICE",
    ),
    ("system not yet initialized", "SystemNotReady", "SYSTEM_NOT_READY"),
    (
        "the provided PTX was compiled with an unsupported toolchain",
        "UnsupportedPtxVersion",
        "UNSUPPORTED_PTX_VERSION",
    ),
    ("uncorrectable ECC error encountered", "ECCUncorrectable", "ECC_UNCORRECTABLE"),
    ("driver shutting down", "CudartUnloading", "DEINITIALIZED"),
    ("operation not supported", "NotSupported", "NOT_SUPPORTED"),
    ("initialization error", "InitializationError", "NOT_INITIALIZED"),
    ("unknown error", "Unknown", "UNKNOWN"),
)
_CUDA_NAMES = {
    name: words
    for words, runtime, driver in _CUDA
    for name in (f"cudaError{runtime}", f"CUDA_ERROR_{driver}")
}
# People drop the article, and stop after the first few words.
_CUDA_PHRASES = {
    " ".join(re.sub("^(?:an|the) ", "", words).lower().split()[:3]): words for words, _, _ in _CUDA
}
_CUDA_CONTEXT = re.compile(
    r"cuda\w*[ _]?(?:\w+ )?(?:error|fail|warn|initial)|cuda(?:getdevice|malloc)|cuda:? (?:out|unk)"
)
# These need no word about CUDA on their line.
_ONLY_CUDA = (
    "device-side assert triggered",
    "no kernel image",
    "illegal memory access",
    "invalid device ordinal",
    "unspecified launch failure",
    "no cuda-capable device",
    "cuda-capable devices are busy",
    "cuda driver version is insufficient",
)
_NCCL = {
    "unhandled cuda error": "ncclUnhandledCudaError",
    "unhandled system error": "ncclSystemError",
    "internal error": "ncclInternalError",
    "invalid usage": "ncclInvalidUsage",
    "invalid argument": "ncclInvalidArgument",
    "remote process exited": "ncclRemoteError",
}
_LIBRARIES = {
    "CUDNN": "cuDNN",
    "CUBLAS": "cuBLAS",
    "CUSOLVER": "cuSOLVER",
    "CUSPARSE": "cuSPARSE",
    "CURAND": "cuRAND",
    "CUFFT": "cuFFT",
    "CUDA": "CUDA",
    "NVRTC": "NVRTC",
    "NVML": "NVML",
    "VK": "Vulkan",
    "DXGI": "DXGI",
}
_CONSTANT = re.compile(
    r"\b(?:(CU[A-Z]+)_STATUS|(CUDA|NVRTC|NVML|VK|DXGI)_ERROR|(CUFFT)(?=_(?:INTERNAL|INVALID|ALLOC|EXEC)))"
    r"_(?!SUCCESS|CHECK)[A-Z_]*[A-Z]\b|\bcudaError[A-Z]\w+"
)
_SIGNALS = {
    "Segmentation fault (SIGSEGV)": r"[Ss]egmentation [Ff]ault|\bSIGSEGV\b|EXC_BAD_ACCESS(?! \(SIGBUS)"
    r"|^[Ss]egfault\b|\b(?:get|got|getting|gives|with) a segfault|segfault at \w+ ip",
    "Bus error (SIGBUS)": r"\bSIGBUS\b|\bBus error\b",
    "Illegal instruction (SIGILL)": r"\bSIGILL\b|\bIllegal instruction\b",
    "Floating point exception (SIGFPE)": r"\bSIGFPE\b|\bFloating point exception\b",
    "Killed (SIGKILL)": r"\bSIGKILL\b",
    "Aborted (SIGABRT)": r"\bSIGABRT\b|\bAborted \(core dumped|\bAbort trap: 6",
    "Access violation (0xC0000005)": r"0x[Cc]0000005\b|[Aa]ccess violation",
}
_SIGNAL = re.compile("|".join(f"({spellings})" for spellings in _SIGNALS.values()))

#: Phrases that make a line worth reading for a status, even if nothing on it is marked as an error.
STATUS_CUES = frozenset([*map(str.lower, _LIBRARIES), "nccl", *_ONLY_CUDA])
SIGNAL_CUES = frozenset(
    [
        "segmentation fault",
        "segfault",
        "exc_bad_access",
        "bus error",
        "illegal instruction",
        "point exception",
        "aborted",
        "abort trap",
        "access violation",
        "0xc0000005",
        *(f"sig{name}" for name in ("segv", "bus", "ill", "fpe", "kill", "abrt")),
    ]
)


def status_signature(line: str) -> str:
    """The signature of the GPU library status in a plain line, or "".

    >>> status_signature("cuInit returned CUDA_ERROR_NO_DEVICE")
    'CUDA error: no CUDA-capable device is detected'
    """
    if ("_" in line or "cudaError" in line) and (constant := _CONSTANT.search(line)):
        if constant[0] in _CUDA_NAMES:
            return _cuda(_CUDA_NAMES[constant[0]])
        library = constant[1] or constant[2] or constant[3] or "CUDA"
        return f"{_LIBRARIES.get(library, library)} error: {constant[0]}"
    lower = line.lower().replace("device side", "device-side")
    if "cuda oom" in lower or "cuda.outofmemoryerror" in lower:
        return _cuda("out of memory")
    if "nccl" in lower:
        for words, name in _NCCL.items():
            if name in line or (words in lower and re.search("nccl (?:error|fail|unhandled)", lower)):
                return f"NCCL error: {words} ({name})"
    is_cuda = "cuda" in lower and _CUDA_CONTEXT.search(lower) and not re.search("cu(?:blas|dnn) error", lower)
    if is_cuda or any(phrase in lower for phrase in _ONLY_CUDA):
        places = [(at, words) for phrase, words in _CUDA_PHRASES.items() if (at := lower.find(phrase)) >= 0]
        if places:
            return _cuda(min(places)[1])
    return ""


def _cuda(words: str) -> str:
    return "CUDA out of memory" if words == "out of memory" else f"CUDA error: {words}"


def signal_signature(line: str) -> str:
    """The signature of the fatal signal that a plain line names, or ""."""
    found = _SIGNAL.search(line)
    return list(_SIGNALS)[found.lastindex - 1] if found and found.lastindex else ""
