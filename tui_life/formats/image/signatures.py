"""How an image begins."""

import re

_NETPBM = r"P[1-6](?:\s|#[^\n\r]*+)++[0-9]++(?:\s|#[^\n\r]*+)++[0-9]++\s"

TEXT_IMAGE = re.compile(rf"\s*+(?=P[123]){_NETPBM}(?:\s|#[^\n\r]*+)*+[0-9]")
BINARY_IMAGE = re.compile(
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM.{4}\0{4}|RIFF.{4}WEBP|II\*\0|MM\0\*|(?=P[456])" + _NETPBM.encode(), re.DOTALL
)
