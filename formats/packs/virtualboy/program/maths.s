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

; Goes to routine number r6 of the table at r7, which returns to the caller.
choose:
        shl     2, r6
        add     r7, r6
        ld.w    0[r6], r1
        jmp     [r1]

; Makes r6 positive. Changes nothing else.
absolute:
        cmp     0, r6
        bge     @done
        not     r6, r6
        add     1, r6
@done:  ret

; Copies r8 bytes, in whole words, from r6 to r7. Changes only those and r1.
copy_words:
        br      @next
@word:  ld.w    0[r6], r1
        st.w    r1, 0[r7]
        add     4, r6
        add     4, r7
@next:  add     -4, r8
        bge     @word
        ret

; After this, `bh` branches if the place at r17 is further from the racer than r6, along x or z. Changes r1, r7 and r8.
compare_distance:
        mov     r6, r8
        add     r6, r8
        ld.w    car_x[vars], r7
        ld.w    PLACE_X[r17], r1
        sub     r1, r7
        add     r6, r7
        cmp     r8, r7
        bh      @done
        ld.w    car_z[vars], r7
        ld.w    PLACE_Z[r17], r1
        sub     r1, r7
        add     r6, r7
        cmp     r8, r7
@done:  ret

; The same for their heights.
compare_height:
        ld.w    car_height[vars], r7
        ld.w    PLACE_HEIGHT[r17], r1
        sub     r1, r7
        add     r6, r7
        mov     r6, r8
        add     r6, r8
        cmp     r8, r7
        ret

; Where the racer is from the place at r17, in 1/16 pixel: to its right in r11, and ahead of it in r12. The sine and
; cosine of the place's yaw are left in r7 and r8. Changes only r1, r6 to r13 and r30.
see_racer_from:
        push    lp
        ld.w    PLACE_YAW[r17], r6
        jal     sine_and_cosine
        ld.w    car_x[vars], r11
        ld.w    PLACE_X[r17], r1
        sub     r1, r11
        sar     4, r11
        ld.w    car_z[vars], r12
        ld.w    PLACE_Z[r17], r1
        sub     r1, r12
        sar     4, r12
        mov     r11, r13
        mul     r8, r11
        mov     r12, r1
        mul     r7, r1
        sub     r1, r11
        sar     12, r11
        mul     r7, r13
        mul     r8, r12
        add     r13, r12
        sar     12, r12
        pop     lp
        ret
