"""The names in messages from linkers, class loaders and subprocesses, the same on every machine."""

import re

_LENGTH = re.compile(r"\d{1,3}")
_INTERPRETER = re.compile(r"python|(?:ba|z)?sh$|cmd$|env$|sudo$", re.IGNORECASE)


def symbol_name(symbol: str) -> str:
    """A function's qualified name, without its types. Reads the Itanium C++ ABI's mangling as far as that.

    >>> symbol_name("_ZN4mesh6LoaderC2ERKSs"), symbol_name("mesh::Loader::Loader(std::string const&)")
    ('mesh::Loader::Loader', 'mesh::Loader::Loader')
    """
    symbol = re.sub(r"^_+imp__?", "", symbol)
    if mangled := re.match(r"_{0,2}Z(?:T[VIS])?(N?)K?(St)?(?=\d)", symbol):
        parts, at = ["std"] if mangled[2] else [], mangled.end()
        while length := _LENGTH.match(symbol, at):
            at = length.end() + int(length[0])
            parts.append(symbol[length.end() : at])
            if not mangled[1]:
                break
        if special := re.match(r"C[123]|(D)[012]", symbol[at:]):
            parts.append("~" * bool(special[1]) + parts[-1])
        return "::".join(parts)
    declared = re.sub(r"__declspec\(\w+\)|\[abi:\w+\]|<[^<>]*>", "", symbol)
    words = re.split(r"[(<]", re.sub(r"<[^<>]*>", "", declared))[0].split() or ["*"]
    return re.sub(r"^[*&]+|^_(?!_)|@.*|[.,]$", "", words[-1])


def class_name(name: str) -> str:
    """A Java class's name as source code spells it."""
    return name.replace("/", ".")


def program_name(command: str) -> str:
    """The program that a command line, or Python's list of arguments, runs: the script, not its interpreter.

    >>> program_name("['/usr/bin/python3', '-m', 'pip', 'install', 'x']")
    'pip'
    """
    arguments = re.findall(r"""['"]([^'"]+)['"]""", command) if "[" in command else command.split()
    for argument in arguments:
        name = re.sub(r"\.(?:exe|py|sh|bat)$", "", re.split(r"[/\\]", argument)[-1], flags=re.IGNORECASE)
        if re.fullmatch(r"\w[\w.+-]*", name) and not _INTERPRETER.match(name):
            return name
    return "*"
