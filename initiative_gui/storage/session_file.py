"""Session files: versioned JSON."""

from pathlib import Path

import msgspec

from ..model.session import Session
from ..model.value import Refused
from .disk import write_whole

SUFFIX = ".initiative"
FORMAT = 1


class _File(msgspec.Struct):
    program: str
    format: int
    session: Session


def encode_session(session: Session) -> bytes:
    return msgspec.json.encode(_File("initiative-board", FORMAT, session))


def decode_session(content: bytes) -> Session:
    try:
        return msgspec.json.decode(content, type=_File).session
    except msgspec.DecodeError as error:
        raise Refused(f"The session cannot be read: {error}") from error


def read_session(path: Path) -> Session:
    return decode_session(path.read_bytes())


def write_session(path: Path, session: Session) -> None:
    write_whole(path, encode_session(session))
