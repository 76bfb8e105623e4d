// What Go's containers and its generic library hold and give, and the methods of the standard interfaces that projects
// most often embed. `pkg_Name` stands for `Name` in the standard package whose path ends in `pkg`.
package prelude

import (
	"net"
	"net/http"
	"time"
)

type go_slice[T any] struct{}
type go_map[K, V any] struct{}
type go_chan[T any] struct{}

type iter_Seq[V any] func(yield func(V) bool)
type iter_Seq2[K, V any] func(yield func(K, V) bool)

func iter_Pull[V any](seq iter_Seq[V]) (func() (V, bool), func())
func iter_Pull2[K, V any](seq iter_Seq2[K, V]) (func() (K, V, bool), func())

func slices_All[E any](s []E) iter_Seq2[int, E]
func slices_Backward[E any](s []E) iter_Seq2[int, E]
func slices_Values[E any](s []E) iter_Seq[E]
func slices_Chunk[S any](s S) iter_Seq[S]
func slices_Collect[E any](seq iter_Seq[E]) []E
func slices_Sorted[E any](seq iter_Seq[E]) []E
func slices_SortedFunc[E any](seq iter_Seq[E]) []E
func slices_SortedStableFunc[E any](seq iter_Seq[E]) []E
func slices_Max[E any](s []E) E
func slices_MaxFunc[E any](s []E) E
func slices_Min[E any](s []E) E
func slices_MinFunc[E any](s []E) E

func maps_All[K, V any](m map[K]V) iter_Seq2[K, V]
func maps_Keys[K, V any](m map[K]V) iter_Seq[K]
func maps_Values[K, V any](m map[K]V) iter_Seq[V]
func maps_Collect[K, V any](seq iter_Seq2[K, V]) map[K]V

func errors_AsType[E any](err error) (E, bool)
func reflect_TypeAssert[T any](v any) (T, bool)
func sync_OnceValue[T any](f func() T) func() T
func sync_OnceValues[A, B any](f func() (A, B)) func() (A, B)
func unique_Make[T any](value T) unique_Handle[T]
func weak_Make[T any](value *T) weak_Pointer[T]

type unique_Handle[T any] interface{ Value() T }
type weak_Pointer[T any] interface{ Value() *T }
type atomic_Pointer[T any] interface {
	Load() *T
	Swap(*T) *T
}

type go_error interface{ Error() string }
type fmt_Stringer interface{ String() string }
type io_Reader interface{ Read([]byte) (int, error) }
type io_Writer interface{ Write([]byte) (int, error) }
type io_Closer interface{ Close() error }
type io_Seeker interface{ Seek(int64, int) (int64, error) }
type io_ReaderAt interface{ ReadAt([]byte, int64) (int, error) }
type io_WriterAt interface{ WriteAt([]byte, int64) (int, error) }
type io_ReadCloser interface{ io_Reader; io_Closer }
type io_WriteCloser interface{ io_Writer; io_Closer }
type io_ReadWriter interface{ io_Reader; io_Writer }
type io_ReadSeeker interface{ io_Reader; io_Seeker }
type io_ReadWriteCloser interface{ io_ReadWriter; io_Closer }
type json_Marshaler interface{ MarshalJSON() ([]byte, error) }
type json_Unmarshaler interface{ UnmarshalJSON([]byte) error }
type http_Handler interface{ ServeHTTP(http.ResponseWriter, *http.Request) }
type http_Flusher interface{ Flush() }
type http_ResponseWriter interface {
	io_Writer
	Header() http.Header
	WriteHeader(int)
}
type sort_Interface interface {
	Len() int
	Less(int, int) bool
	Swap(int, int)
}
type context_Context interface {
	Deadline() (time.Time, bool)
	Done() <-chan struct{}
	Err() error
	Value(any) any
}
type net_Conn interface {
	io_ReadWriteCloser
	LocalAddr() net.Addr
	RemoteAddr() net.Addr
	SetDeadline(time.Time) error
	SetReadDeadline(time.Time) error
	SetWriteDeadline(time.Time) error
}
