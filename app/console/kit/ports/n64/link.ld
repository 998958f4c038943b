/* Links straight to a .z64: 4 KiB of header and boot code, then the image.
   Zeroed data is part of the image, so that the payload can follow it. */
ENTRY(_start)
SECTIONS {
  .boot 0xa4000000 : AT(0) { KEEP(*(.boot)) }
  .image 0x80000400 : AT(0x1000) {
    KEEP(*(.entry)) *(.text .text.*)
    *(.rodata .rodata.*) *(.data .data.* .sdata .sdata.*) *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(32);
    payload_start = .;
  }
  image_size = SIZEOF(.image);
  ASSERT(payload_start <= 0x803a0000, "the program and its arrays do not fit in the Nintendo 64's memory")
  .init_array : { KEEP(*(.init_array* .ctors*)) }
  ASSERT(SIZEOF(.init_array) == 0, "global constructors are not run; use constinit")
  /DISCARD/ : { *(.MIPS.abiflags .MIPS.options .reginfo .eh_frame .note.* .comment .pdr) }
}
