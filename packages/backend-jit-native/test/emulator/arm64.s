// A Linux program for qemu that runs whatever code the test puts in the file that is its standard input.
// The messages are those of x86.s.
.set MESSAGE_AT, 16 * 512
.set REPLY_AT, 17 * 512
.set IMAGE_AT, 32 * 512
.set HEAP_AT, 32768 * 512
.set PREAD, 67
.set PWRITE, 68
.set SCHED_YIELD, 124
.set MMAP, 222
.set MESSAGE, 0x10000000
.set IMAGE, 0x10200000
.set HEAP, 0x11000000

// The test gives these addresses to its code for C functions. The first is the host's.
.set number, 0
.rept 17
  .balign 16
  mov w9, number
  b ask
  .set number, number + 1
.endr

.macro transfer call, address, at
  mov x0, 0
  mov x1, \address
  mov x3, \at
  mov x8, \call
  svc 0
.endm

.global _start
_start:
  mov x0, MESSAGE
  mov x1, 0x10000000
  mov x2, 7
  mov x3, 0x32
  mov x4, -1
  mov x5, 0
  mov x8, MMAP
  svc 0
serve:
  mov w9, -1
  bl ask
  ldr w2, [x10, 4]
  lsl x2, x2, 9
  transfer PREAD, IMAGE, IMAGE_AT
  mov x0, HEAP
  ldr w2, [x10, 12]
  add x2, x2, x1
  ldr w3, [x10, 16]
  blr x1
  b serve

ask:
  mov x10, MESSAGE
  add x11, x10, 512
  ldr w12, [x11]
  add w12, w12, 1
  stp w12, w9, [x11]
  stp w0, w1, [x11, 8]
  stp w2, w3, [x11, 16]
  stp d0, d1, [x11, 24]
  cmp w9, 0
  b.gt 1f
  ldr w2, [x10, 8]
  lsl x2, x2, 9
  transfer PWRITE, HEAP, HEAP_AT
1:mov x2, 512
  transfer PWRITE, x11, REPLY_AT
2:mov x8, SCHED_YIELD
  svc 0
  transfer PREAD, x10, MESSAGE_AT
  ldr w13, [x10]
  cmp w13, w12
  b.ne 2b
  transfer PREAD, x10, MESSAGE_AT
  cmp w9, 0
  b.gt 3f
  ldr w2, [x10, 8]
  lsl x2, x2, 9
  transfer PREAD, HEAP, HEAP_AT
3:ldr d0, [x10, 24]
  ldr w13, [x10, 20]
  mov x0, HEAP
  cmp w13, 0
  csel x0, x0, xzr, eq
  ret
