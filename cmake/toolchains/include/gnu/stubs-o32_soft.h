/* Empty on purpose: under -msoft-float the standard headers include this file, which Debian does not ship. */
