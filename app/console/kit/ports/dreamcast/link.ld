/* One segment at the address where a Dreamcast loads 1ST_READ.BIN.
   Zeroed data is part of the image, so that the payload can follow it. */
ENTRY(_start)
SECTIONS {
  .image 0x8c010000 : {
    KEEP(*(.text.start)) *(.text .text.*)
    *(.rodata .rodata.*) *(.data .data.* .got .got.plt) *(.bss .bss.* COMMON)
    . = ALIGN(32);
    payload_start = .;
  }
  image_size = SIZEOF(.image);
  ASSERT(payload_start <= 0x8cfe0000, "the program and its arrays do not fit in the Dreamcast's memory")
  .init_array : { KEEP(*(.init_array* .ctors*)) }
  ASSERT(SIZEOF(.init_array) == 0, "global constructors are not run; use constinit")
  /DISCARD/ : { *(.eh_frame .note.* .comment) }
}
