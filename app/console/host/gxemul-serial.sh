#!/usr/bin/env bash
# Stands in for the xterm that GXemul opens for the serial port, and copies that port to standard output.
# The last argument is -WW@S<descriptor to read>,<descriptor to write>.
descriptors=${!#}
descriptors=${descriptors#*@S}
exec cat <&"${descriptors%,*}"
