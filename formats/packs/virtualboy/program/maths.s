; The sine of the angle in r6 to r7, and its cosine to r8, as ratios. Changes only r1, r6 to r9 and r30.
sine_and_cosine:
        push    lp
        jal     sine
        mov     r8, r7
        addi    0x4000, r6, r6
        jal     sine
        pop     lp
        ret

; Of r6, to r8. A parabola for each half turn, bent once more, is right to a thousandth.
sine:
        andi    0x7FFF, r6, r8
        ori     0x8000, r0, r9
        sub     r8, r9
        mul     r9, r8
        shr     14, r8                  ; The parabola p, where 16384 is 1.
        movea   16384, r0, r9
        sub     r8, r9
        mul     r8, r9
        shr     14, r9
        movea   3686, r0, r1            ; p - 0.225 p (1 - p)
        mul     r1, r9
        shr     14, r9
        sub     r9, r8
        add     2, r8
        shr     2, r8
        andi    0x8000, r6, r1
        be      @done
        not     r8, r8
        add     1, r8
@done:  ret

; Holds r6 between minus r7 and r7. Changes only r1 and r6.
clamp:
        cmp     r7, r6
        ble     @low
        mov     r7, r6
@low:   mov     r0, r1
        sub     r7, r1
        cmp     r1, r6
        bge     @done
        mov     r1, r6
@done:  ret
