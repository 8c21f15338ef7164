"""Every entry of wordings.toml is reached, by a line that holds one of its cues."""

import pytest

from graphkit.text.errors.find import find_errors
from graphkit.text.errors.keys import split_kind
from graphkit.text.errors.wordings import BARE, REWORDED

LINES = """\
size mismatch for nib.weight: copying a param of torch.Size([2]) from checkpoint
Missing key(s) in state_dict: "nib.weight".
KeyError: 'unexpected key "nib.weight" in state_dict'
size mismatch, m1: [2 x 3], m2: [4 x 5]
expected m1 and m2 to have the same dtype, but got: float != double
Given groups=2, weight of size 8 2 3 3, expected input[1, 5, 9, 9] to have 4 channels
Expected 3D (unbatched) or 4D (batched) input to conv2d, but got input of size: [2, 2]
Input type (MPSFloatType) and weight type (torch.FloatTensor) should be the same
Input type (double) and bias type (float) should be the same
Expected object of scalar type Long but got scalar type Int for argument #2 'target'
Expected object of backend CPU but got backend CUDA for argument #4 'mat1'
can't convert cuda:2 device type tensor to numpy
Can't call numpy() on Variable that requires grad
element 1 of variables does not require grad and does not have a grad_fn
DataLoader worker (pid 5) is killed by signal: Aborted.
DataLoader worker (pid(s) 5) exited unexpectedly
Attempting to deserialize object on CUDA device 2 but torch.cuda.device_count() is 1
DefaultCPUAllocator: not enough memory: you tried to allocate 9 bytes
Quill 9000 with CUDA capability sm_99 is not compatible with the current PyTorch installation
PytorchStreamReader failed locating file data.pkl: file not found
"dip_cpu" not implemented for 'Half'
Failed to initialize NVML: Unknown Error
nvcc fatal : Unsupported gpu architecture 'compute_20'
Could not load dynamic library 'libink.so.4'; dlerror: libink.so.4: cannot open shared object file
/usr/bin/python3: No module named quill
cannot import name 'dip' from 'quill' (unknown location)
global name 'pen' is not defined
cannot access local variable 'pen' where it is not associated with a value
'quill.Pen' object has no attribute 'dip'
module 'quill' has no attribute 'dip'
need more than 1 value to unpack
can't pickle _thread.lock objects
'utf-8' codec can't decode byte 0xff in position 0
'ascii' codec can't encode character in position 3
Command 'ink --dry' returned non-zero exit status 2
No matching distribution found for quill==9.9
DLL load failed while importing _nib: The specified procedure could not be found.
[SSL: CERTIFICATE_VERIFY_FAILED] certificate has expired
Unable to allocate 9.1 GiB for an array with shape (9, 9)
listen EADDRINUSE :::3000
libink-2.1.so.3: cannot open shared object file
dyld: Library not loaded: '@rpath/libink.3.dylib'
/lib/libc.so.6: version `GLIBC_2.99' not found (required by ./ink)
Symbol not found: __ZN5quill3PenD1Ev
ink.o: undefined reference to `dip'
  "_dip", referenced from:
error LNK2001: unresolved external symbol __imp_dip
ink.o: multiple definition of `pen'; first defined here
ld: library not found for -link
error LNK2038: mismatch detected for 'InkLevel': value '0' doesn't match value '2'
error MSB8066: Custom build for 'a.rule;b.rule' exited with code 1.
ink.c:1:1: fatal error: nib.h: No such file or directory
Assertion failed: (nib > 0), function dip, file ink.c, line 4.
terminate called after throwing an instance of 'std::bad_alloc'
free(): invalid pointer
By not providing "FindQuill.cmake" in CMAKE_MODULE_PATH this project has
qt.qpa.plugin: Could not find the Qt platform plugin "ink" in ""
Input port 1 of algorithm vtkInk(0x55aa55aa) has 0 connections but is not optional.
java.lang.ClassNotFoundException: org.quill.Pen
java.lang.ArrayIndexOutOfBoundsException: Index 3 out of bounds for length 3
Cannot set property 'nib' of null
Cannot set properties of null (setting 'nib')
Error: Cannot find module '@quill/pen'
zsh: command not found: quill
bash: line 3: quill: command not found
/bin/sh: 1: quill: not found
'quill' is not recognized as an internal or external command,
""".splitlines()


@pytest.mark.parametrize(("wording", "line"), list(zip(REWORDED, LINES, strict=True)), ids=range(len(LINES)))
def test_reworded_message(wording, line):
    [error] = find_errors(line)
    assert error.signature == wording.apply(line.replace("`", "'"))


@pytest.mark.parametrize("signature", BARE)
def test_bare_message_in_a_sentence(signature):
    message = split_kind(signature)[1].replace("*", "(7)")
    assert [error.signature for error in find_errors(f"Now it says {message}, oddly")] == [signature]
