# A whole system for Bochs: it turns AVX-512 on, and then runs whatever code the test puts on its disk.
#
# Sector 16 is the test's message, and 17 ours. Each starts with a count that goes up by one.
#   test:  +4 sectors of code   +8 sectors of heap   +12 the routine   +16 its operand
#          +20 whether the host ends the run   +24 a float64
#   ours:  +4 the function that was called, or -1 when done   +8 four int32   +24 two float64
.intel_syntax noprefix
.set MESSAGE, 0x9000
.set REPLY, 0x9200
.set IMAGE, 0x200000
.set HEAP, 0x1000000
.set IMAGE_SECTOR, 32
.set HEAP_SECTOR, 32768

.code16
  cli
  xor ax, ax
  mov ds, ax
  mov es, ax
  mov ax, 0x0204            # the BIOS reads the rest of this file
  mov cx, 2
  mov dh, 0
  mov bx, 0x7e00
  int 0x13
  cli
  mov al, 2                 # addresses past a megabyte
  out 0x92, al
  mov di, 0x1000            # one table at each of three levels, which map a gigabyte onto itself
  mov cx, 0x3000
  xor al, al
  rep stosb
  mov dword ptr [0x1000], 0x2003
  mov dword ptr [0x2000], 0x3003
  mov di, 0x3000
  mov eax, 0x83
1:mov [di], eax
  add eax, 0x200000
  add di, 8
  cmp di, 0x4000
  jb 1b
  mov eax, 0x1000
  mov cr3, eax
  mov eax, 0x40620          # wide addresses, and the vector registers
  mov cr4, eax
  mov ecx, 0xc0000080       # long mode
  rdmsr
  or eax, 0x100
  wrmsr
  lgdt [descriptors]
  mov eax, 0x80000013
  mov cr0, eax
  ljmp 8, offset main
segments: .quad 0, 0x00209a0000000000
descriptors: .word 15
  .long segments
.org 510
  .word 0xaa55

.code64
# The test gives these addresses to its code for C functions. The first is the host's.
.set number, 0
.rept 17
  .balign 16
  mov eax, number
  jmp ask
  .set number, number + 1
.endr

main:
  mov esp, 0x1ff000
  xor ecx, ecx
  xor edx, edx
  mov eax, 0xe7
  xsetbv
  mov dword ptr [REPLY], 0
serve:
  mov edi, eax
  mov eax, -1
  call ask
  mov esi, IMAGE_SECTOR
  mov edi, IMAGE
  mov r8d, [MESSAGE+4]
  call read
  mov edi, HEAP
  mov esi, IMAGE
  mov edx, [MESSAGE+12]
  add edx, esi
  mov ecx, [MESSAGE+16]
  call rsi
  jmp serve

ask:
  inc dword ptr [REPLY]
  mov [REPLY+4], eax
  mov [REPLY+8], edi
  mov [REPLY+12], esi
  mov [REPLY+16], edx
  mov [REPLY+20], ecx
  movq [REPLY+24], xmm0
  movq [REPLY+32], xmm1
  mov r9b, 0x30
  cmp dword ptr [REPLY], 1
  je 1f
  call heap
1:mov esi, 17
  mov edi, REPLY
  mov r8d, 1
  call transfer
2:mov esi, 16
  mov edi, MESSAGE
  mov r8d, 1
  call read
  mov eax, [MESSAGE]
  cmp eax, [REPLY]
  jne 2b
  call heap
  movq xmm0, [MESSAGE+24]
  mov eax, HEAP
  cmp dword ptr [MESSAGE+20], 0
  je done
  xor eax, eax
  ret

# A function of the library has no use for the heap.
heap:
  cmp dword ptr [REPLY+4], 0
  jg done
  mov esi, HEAP_SECTOR
  mov edi, HEAP
  mov r8d, [MESSAGE+8]
  jmp transfer

read:
  mov r9b, 0x20
# Moves r8d sectors between the disk, from esi on, and memory, from edi on. r9b is the disk's command.
transfer:
  mov r10d, esi
  mov esi, edi
next:
  test r8d, r8d
  jz done
  mov dx, 0x1f2
  mov al, 1
  out dx, al
  mov eax, r10d
  or eax, 0xe0000000
  .rept 4
  inc dx
  out dx, al
  shr eax, 8
  .endr
  inc dx
  mov al, r9b
  out dx, al
1:in al, dx
  and al, 0x88
  cmp al, 8
  jne 1b
  mov dx, 0x1f0
  mov ecx, 128
  cmp r9b, 0x20
  je 2f
  rep outsd
  jmp 3f
2:rep insd
3:mov dx, 0x1f7
4:in al, dx
  test al, 0x80
  jnz 4b
  inc r10d
  dec r8d
  jmp next
done:
  ret
