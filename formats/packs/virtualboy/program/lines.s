; Draws lines in perspective for both eyes. In view space a unit is 1/16 pixel, y points down and z away.

LAST_COLUMN = 383
LAST_ROW = 223
MIDDLE_COLUMN = 192
HORIZON_ROW = 84
FOCAL_LENGTH = 192
CAMERA_BACK = 32*16
NEAR = 8*16
DIM_DISTANCE = 380*16
FAR = 1200*16
PARALLAX = 1920                 ; Over z, each eye's shift in pixels.
SCREEN_PARALLAX = 3             ; Taken off, so that the racer is in the plane of the screen.
RIGHT_EYE = 1                   ; In 64 KiB, from the left eye's buffer.

x0 = r6
y0 = r7
z0 = r8
x1 = r9
y1 = r10
z1 = r11
line = r20
lines_left = r21
view_x = r22                    ; The point that the camera is behind.
view_y = r23
view_z = r24
view_sine = r25
view_cosine = r26
shade = r27
eye = r28                       ; The frame buffer.

; Draws `lines_left` of them from `line` on. The view's registers are kept.
draw_lines:
        push    lp
        br      @next
@line:  jal     to_view
        mov     x1, x0
        mov     y1, y0
        mov     z1, z0
        jal     to_view
        ld.h    0[line], shade
        add     2, line
        jal     draw_in_view
@next:  add     -1, lines_left
        bp      @line
        pop     lp
        ret

; Reads a point from `line` into x1, y1 and z1.
to_view:
        ld.h    0[line], r12
        ld.h    2[line], y1
        ld.h    4[line], r13
        add     6, line
        shl     4, r12
        shl     4, y1
        shl     4, r13
        sub     view_x, r12
        sub     view_y, y1
        sub     view_z, r13
        mov     r12, x1
        mul     view_cosine, x1
        mov     r13, r1
        mul     view_sine, r1
        sub     r1, x1
        sar     12, x1
        mov     r12, z1
        mul     view_sine, z1
        mul     view_cosine, r13
        add     r13, z1
        sar     12, z1
        addi    CAMERA_BACK, z1, z1
        ret

swap_ends:
        mov     x0, r1
        mov     x1, x0
        mov     r1, x1
        mov     y0, r1
        mov     y1, y0
        mov     r1, y1
        ret

; Slides x0 and y0 towards x1 and y1, by the ratio in r12.
slide_end:
        mov     x1, r1
        sub     x0, r1
        mul     r12, r1
        sar     12, r1
        add     r1, x0
        mov     y1, r1
        sub     y0, r1
        mul     r12, r1
        sar     12, r1
        add     r1, y0
        ret

draw_in_view:
        push    lp
        cmp     z1, z0                  ; The near end first.
        ble     @sorted
        jal     swap_ends
        mov     z0, r1
        mov     z1, z0
        mov     r1, z1
@sorted:
        movea   FAR, r0, r1
        cmp     r1, z0
        bgt     @done
        movea   NEAR, r0, r13
        cmp     r13, z1
        ble     @done
        mov     r13, r12
        sub     z0, r12
        ble     @shade
        shl     12, r12
        mov     z1, r1
        sub     z0, r1
        div     r1, r12
        jal     slide_end
        mov     r13, z0

@shade: movea   DIM_DISTANCE, r0, r1
        cmp     r1, z0
        blt     @project
        cmp     1, shade
        be      @project
        add     -1, shade

@project:                               ; To r14 to r19: column, row and shift of each end.
        movea   FOCAL_LENGTH, r0, r1
        mul     r1, x0
        mul     r1, y0
        mul     r1, x1
        mul     r1, y1
        div     z0, x0
        div     z0, y0
        div     z1, x1
        div     z1, y1
        addi    MIDDLE_COLUMN, x0, r14
        addi    HORIZON_ROW, y0, r15
        addi    MIDDLE_COLUMN, x1, r17
        addi    HORIZON_ROW, y1, r18
        movea   PARALLAX, r0, r16
        mov     r16, r19
        div     z0, r16
        div     z1, r19
        add     -SCREEN_PARALLAX, r16
        add     -SCREEN_PARALLAX, r19

        mov     screen, eye
        mov     r14, x0
        add     r16, x0
        mov     r17, x1
        add     r19, x1
        mov     r15, y0
        mov     r18, y1
        jal     draw_clipped

        movhi   RIGHT_EYE, screen, eye
        mov     r14, x0
        sub     r16, x0
        mov     r17, x1
        sub     r19, x1
        mov     r15, y0
        mov     r18, y1
        jal     draw_clipped
@done:  pop     lp
        ret

; From column x0, row y0 to column x1, row y1. It clips to the left edge four times, turning the picture a quarter
; after each, so that it ends as it began.
draw_clipped:
        push    lp
        movea   LAST_COLUMN, r0, r8
        movea   LAST_ROW, r0, r11
        mov     4, r2
@edge:  mov     x0, r1
        or      x1, r1
        bp      @turn
        mov     x0, r1
        and     x1, r1
        bn      @done                   ; Both ends are outside.
        cmp     0, x0
        blt     @clip
        jal     swap_ends
@clip:  mov     r0, r12
        sub     x0, r12
        shl     12, r12
        mov     x1, r1
        sub     x0, r1
        div     r1, r12
        jal     slide_end
        mov     r0, x0
@turn:  mov     r8, r1
        sub     x0, r1
        mov     y0, x0
        mov     r1, y0
        mov     r8, r1
        sub     x1, r1
        mov     y1, x1
        mov     r1, y1
        mov     r8, r1
        mov     r11, r8
        mov     r1, r11
        add     -1, r2
        bne     @edge
        jal     draw_pixels
@done:  pop     lp
        ret

; Steps along the line in 16.16. A column of the buffer is 64 bytes, with four pixels to a byte.
draw_pixels:
        sub     x0, x1
        sub     y0, y1
        addi    0, x1, r2               ; The steps: the longer of its two extents.
        bp      @tall
        not     r2, r2
        add     1, r2
@tall:  addi    0, y1, r1
        bp      @longer
        not     r1, r1
        add     1, r1
@longer:
        cmp     r1, r2
        bge     @steps
        mov     r1, r2
@steps: cmp     0, r2
        be      @start
        shl     16, x1
        shl     16, y1
        div     r2, x1
        div     r2, y1
@start: shl     16, x0
        shl     16, y0
        ori     0x8000, x0, x0
        ori     0x8000, y0, y0
@pixel: mov     x0, r1
        shr     16, r1
        shl     6, r1
        mov     y0, r12
        shr     18, r12
        add     r12, r1
        add     eye, r1
        mov     y0, r12
        shr     15, r12
        andi    6, r12, r12
        mov     shade, r13
        shl     r12, r13
        in.b    0[r1], r12
        or      r13, r12
        st.b    r12, 0[r1]
        add     x1, x0
        add     y1, y0
        add     -1, r2
        bp      @pixel
        ret
