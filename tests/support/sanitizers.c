/* Linked into every program of a sanitized build, so that one run by hand behaves as in the suite.
 */

/* What Mesa keeps for good would look leaked once it was unloaded. */
int dlclose(void *library);
int dlclose(void *library) {
    (void)library;
    return 0;
}

// NOLINTBEGIN(clang-diagnostic-reserved-*)
const char *__asan_default_options(void);
const char *__lsan_default_suppressions(void);
const char *__ubsan_default_options(void);
const char *__tsan_default_options(void);
const char *__tsan_default_suppressions(void);

/* The status is none of the command's own. Short stacks and a small quarantine keep the drivers'
 * compilers, which allocate all the time, near their usual speed. The sanitizer guesses at the
 * bounds of a loaded library's thread-local data, and now and then crashes on its guess. LLVM puts
 * its own signal stack on the thread that first compiles, which the sanitizer would try to unmap.
 */
const char *__asan_default_options(void) {
    return "exitcode=99:allocator_may_return_null=1:malloc_context_size=3:quarantine_size_mb=4:"
           "print_suppressions=0:intercept_tls_get_addr=0:use_sigaltstack=0";
}

/* PoCL's compiler and Open MPI leak. The stacks of Open MPI's strings end in vasprintf, which
 * Flurry never calls. What Flurry leaves unreleased on a device, the failing layer counts.
 * Fontconfig keeps its settings for good, by offsets that do not look like pointers. */
const char *__lsan_default_suppressions(void) {
    return "leak:libpocl\nleak:libLLVM\nleak:libclang\n"
           "leak:libmpi\nleak:libopen-pal\nleak:libopen-rte\nleak:libpmix\nleak:libhwloc\n"
           "leak:libevent\nleak:/mca_\nleak:vasprintf\nleak:libfontconfig\n";
}

const char *__ubsan_default_options(void) {
    return "exitcode=99:print_stacktrace=1";
}

const char *__tsan_default_options(void) {
    return "exitcode=99:halt_on_error=1";
}

/* Mesa orders its own threads by atomics, which the sanitizer cannot see in a library that was
 * built without it. */
const char *__tsan_default_suppressions(void) {
    return "called_from_lib:swrast_dri.so\n";
}
// NOLINTEND(clang-diagnostic-reserved-*)
