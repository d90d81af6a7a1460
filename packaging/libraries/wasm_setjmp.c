/* The three functions that LLVM calls for setjmp and longjmp in WebAssembly, which zig lacks.
 *
 * The compiler numbers the setjmp calls of a function from 1, and catches an exception around each
 * other call. It then asks whether the jump is for this run of the function, and to which number.
 */
#include <stdint.h>

/* The compiler's tag for the exceptions of longjmp. */
enum { LONGJMP_TAG = 1 };

/* What a jmp_buf holds. The compiler reads `thrown`, so the order of its members is fixed. */
typedef struct jump {
    void *frame;
    uint32_t number;
    struct {
        struct jump *target;
        int value;
    } thrown;
} jump;

void __wasm_setjmp(jump *target, uint32_t number, void *frame)
{
    target->frame = frame;
    target->number = number;
}

uint32_t __wasm_setjmp_test(const jump *target, const void *frame)
{
    return target->frame == frame ? target->number : 0;
}

void __wasm_longjmp(jump *target, int value)
{
    target->thrown.target = target;
    target->thrown.value = value ? value : 1;
    __builtin_wasm_throw(LONGJMP_TAG, &target->thrown);
}
