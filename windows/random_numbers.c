/* Stands in for bcryptprimitives.dll under Wine 8. */
#include <windows.h>
#include <bcrypt.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PUCHAR buffer, SIZE_T size) {
    return BCryptGenRandom(NULL, buffer, size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}
