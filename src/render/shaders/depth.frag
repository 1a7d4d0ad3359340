/* For passes that write depth alone. */
void main() {
}
