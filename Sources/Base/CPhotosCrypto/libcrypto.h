// The functions of libcrypto that the shims call.
#pragma once
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <stdbool.h>

#define FUNCTIONS(X)                                                                                                  \
    X(EVP_MD_CTX_new) X(EVP_MD_CTX_free) X(EVP_sha256) X(EVP_DigestInit_ex) X(EVP_DigestUpdate) X(EVP_DigestFinal_ex) \
    X(EVP_md5) X(EVP_Q_mac) X(EVP_PBE_scrypt) X(EVP_KDF_fetch) X(EVP_KDF_free) X(EVP_KDF_CTX_new)                     \
    X(EVP_KDF_CTX_free) X(EVP_KDF_derive) X(EVP_CIPHER_fetch) X(EVP_CIPHER_free) X(EVP_CIPHER_CTX_new)                \
    X(EVP_CIPHER_CTX_free) X(EVP_CIPHER_CTX_ctrl) X(EVP_CipherInit_ex) X(EVP_CipherUpdate) X(EVP_CipherFinal_ex)      \
    X(EVP_PKEY_new_raw_private_key) X(EVP_PKEY_new_raw_public_key) X(EVP_PKEY_free) X(EVP_PKEY_CTX_new)               \
    X(EVP_PKEY_CTX_free) X(EVP_PKEY_derive_init) X(EVP_PKEY_derive_set_peer) X(EVP_PKEY_derive)

// Each pointer takes its type from OpenSSL's own header.
#define DECLARE(name) __typeof__(name) *name;
typedef struct {
    FUNCTIONS(DECLARE)
} Libcrypto;

/// Loads libcrypto at the first call. Null if that fails.
const Libcrypto *photos_libcrypto(void);
